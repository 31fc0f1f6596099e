// Seeded random numbers, the same on every machine: SplitMix64. They are not for secrets.
#pragma once

#include <stdint.h>

// Start with `(Random){seed}`; any seed will do.
typedef struct {
  uint64_t state;
} Random;

// Scatters the bits of a number, one to one. It also serves as a hash.
static inline uint64_t random_mix(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

static inline uint64_t random_next(Random *random) {
  return random_mix(random->state += 0x9e3779b97f4a7c15);
}

// One of many unrelated generators for a seed. Give one to each piece of work, not to each thread,
// and the result will not depend on how the work is shared out.
static inline Random random_stream(uint64_t seed, uint64_t stream) {
  return (Random){random_mix(random_mix(seed) + stream + 1)};
}

// From 0 up to, but without, `bound`; 0 if that is 0. The bias is less than bound / 2^64.
static inline uint64_t random_below(Random *random, uint64_t bound) {
  return (uint64_t)((unsigned __int128)random_next(random) * bound >> 64);
}

// From 0 up to, but without, 1.
static inline double random_real(Random *random) {
  return (double)(random_next(random) >> 11) * 0x1p-53;
}
