// Solves one network with mbt's flow and with LEMON's network simplex, and prints the least
// processor time and the cost of each. The network comes from a file: the numbers of nodes and
// arcs, each node's supply, and then each arc's start, end and cost.
#include <algorithm>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>
#include <print>
#include <vector>

// After LEMON, which has a member called MAX.
#include <glib.h>

extern "C" {
#include "runtime/plan/flow.h"
}

static void report(auto solve) {
  double best = 1e9;
  uint64_t cost = 0;
  for (int run = 0; run < 3; run++) {
    std::clock_t start = std::clock();
    cost = solve();
    best = std::min(best, double(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::println("{} {}", best, cost);
}

int main(int, char **arguments) {
  std::ifstream file(arguments[1]);
  uint32_t node_count = 0, arc_count = 0;
  file >> node_count >> arc_count;
  std::vector<int32_t> supplies(node_count);
  std::vector<FlowArc> arcs(arc_count);
  for (int32_t &supply : supplies)
    file >> supply;
  for (FlowArc &arc : arcs)
    file >> arc.from >> arc.to >> arc.cost;
  std::ranges::stable_sort(arcs, {}, &FlowArc::from);

  report([&] {
    g_autoptr(Arena) arena = arena_create();
    Network network = {node_count, arc_count, arcs.data(), supplies.data()};
    return flow_solve(arena, &network).cost;
  });

  // Building LEMON's graph is not timed.
  using Digraph = lemon::StaticDigraph;
  std::vector<std::pair<int, int>> ends;
  for (FlowArc arc : arcs)
    ends.emplace_back(arc.from, arc.to);
  Digraph graph;
  graph.build(node_count, ends.begin(), ends.end());
  Digraph::ArcMap<int> cost_map(graph);
  Digraph::NodeMap<int> supply_map(graph);
  for (uint32_t arc = 0; arc < arc_count; arc++)
    cost_map[Digraph::arc(arc)] = arcs[arc].cost;
  for (uint32_t node = 0; node < node_count; node++)
    supply_map[Digraph::node(node)] = supplies[node];
  report([&] {
    lemon::NetworkSimplex<Digraph> simplex(graph);
    simplex.costMap(cost_map).supplyMap(supply_map).run();
    return simplex.totalCost<uint64_t>();
  });
}
