// Threads that share out numbered pieces of work, round after round.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Crew Crew;

// `member` is below the crew's size, and no two pieces that run at once have the same.
typedef void CrewWork(void *self, uint32_t piece, uint32_t member);

// The calling thread is one of the members. The others start when they are first needed.
Crew *crew_create(uint32_t size);
void crew_free(Crew *crew);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Crew, crew_free)

// Returns when all the pieces are done.
void crew_run(Crew *crew, uint32_t piece_count, CrewWork *work, void *self);
