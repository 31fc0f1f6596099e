#include "runtime/plan/flow.h"

#include "base/random.h"

// A flow that balances, with potentials that no arc contradicts, is the cheapest: that is duality.
static void check_certificate(Arena *arena, const Network *network, const Flow *flow) {
  int64_t *sent = arena_new(arena, int64_t, network->node_count);
  uint64_t cost = 0;
  for (uint32_t i = 0; i < network->arc_count; i++) {
    FlowArc arc = network->arcs[i];
    int64_t slack = arc.cost - flow->potentials[arc.from] + flow->potentials[arc.to];
    g_assert_cmpint(slack, >=, 0);
    g_assert_true(!flow->amounts[i] || !slack);
    sent[arc.from] += flow->amounts[i];
    sent[arc.to] -= flow->amounts[i];
    cost += (uint64_t)flow->amounts[i] * arc.cost;
  }
  for (uint32_t node = 0; node < network->node_count; node++)
    g_assert_cmpint(sent[node], ==, network->supplies[node]);
  g_assert_cmpuint(flow->cost, ==, cost);
}

// The supplies are those of a random flow, so there is one.
static void test_random_networks() {
  Random random = {1};
  for (int round = 0; round < 2000; round++) {
    g_autoptr(Arena) arena = arena_create();
    uint32_t nodes = 1 + random_below(&random, round % 50 ? 20 : 1000);
    uint32_t count = random_below(&random, 6 * nodes), span = round % 3 ? nodes : 5;
    uint32_t dearest = (uint32_t[]){1, 2, 10, 1'000'000}[round % 4];
    FlowArc *arcs = arena_new(arena, FlowArc, count);
    int32_t *supplies = arena_new(arena, int32_t, nodes);
    for (FlowArc *arc = arcs; arc < arcs + count; arc++) {
      arc->from = random_below(&random, nodes);
      arc->to = (arc->from + nodes - 1 + random_below(&random, span)) % nodes;
      arc->cost = (int32_t)random_below(&random, dearest + 1);
      int32_t amount = (int32_t)random_below(&random, round % 5 ? 3 : 100);
      supplies[arc->from] += amount;
      supplies[arc->to] -= amount;
    }
    Network network = {nodes, count, arcs, supplies};
    Flow flow = flow_solve(arena, &network);
    g_assert_true(flow.feasible);
    check_certificate(arena, &network, &flow);
  }
}

static void test_no_flow() {
  g_autoptr(Arena) arena = arena_create();
  const FlowArc arcs[] = {{0, 1, 1}, {2, 1, 1}, {2, 3, 1}};
  g_assert_true(flow_solve(arena, &(Network){4, 3, arcs, (int32_t[]){1, -2, 2, -1}}).feasible);
  g_assert_false(flow_solve(arena, &(Network){4, 3, arcs, (int32_t[]){2, -1, 1, -2}}).feasible);
  g_assert_false(flow_solve(arena, &(Network){4, 3, arcs, (int32_t[]){-1, 1, 0, 0}}).feasible);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/flow/random", test_random_networks);
  g_test_add_func("/flow/none", test_no_flow);
  return g_test_run();
}
