// Memory that is allocated piece by piece and freed at once. An arena belongs to one thread.
#pragma once

#include <glib.h>
#include <stdarg.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_create();
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// Frees all that was allocated, and keeps one block for what comes next.
void arena_clear(Arena *arena);

// The bytes handed out since the arena was created or cleared.
size_t arena_size(const Arena *arena);

// Zeroed memory, aligned for pointers and 64-bit numbers. Never null.
[[gnu::returns_nonnull]] void *arena_allocate(Arena *arena, size_t size);
#define arena_new(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (count)))

[[gnu::returns_nonnull]] void *arena_copy(Arena *arena, const void *bytes, size_t size);
[[gnu::returns_nonnull]] char *arena_text(Arena *arena, const char *text, size_t length);
[[gnu::format(printf, 2, 3)]] char *arena_printf(Arena *arena, const char *format, ...);
[[gnu::format(printf, 2, 0)]] char *arena_vprintf(Arena *arena, const char *format, va_list values);

// Calls `destroy(object)` when the arena is cleared or freed, and returns `object`.
void *arena_adopt(Arena *arena, void *object, GDestroyNotify destroy);

// Hash tables that last as long as the arena: one with text as its keys, and one with pointers.
GHashTable *arena_table(Arena *arena);
GHashTable *arena_direct_table(Arena *arena);

// Makes room for one more element in an array that has only ever grown through this function.
// The capacity is implied: it is the next power of two.
[[gnu::returns_nonnull]] void *arena_grow(Arena *arena, void *items, size_t count, size_t size);

// Appends `item` to `array` and counts it. `item` must not itself append to that array.
#define arena_push(arena, array, count, ...)                                                       \
  ((array) = arena_grow(arena, (void *)(array), count, sizeof *(array)),                           \
   (array)[count] = (__VA_ARGS__), (void)(count)++)
