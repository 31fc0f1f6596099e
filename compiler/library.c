#include "compiler/library.h"

static const unsigned char CORE[] = {
#embed "stdlib/core.mbt"
};

static const unsigned char SUITE[] = {
#embed "stdlib/suite.mbt"
};

static const unsigned char IMPORTED[] = {
#embed "stdlib/imported.mbt"
};

static const unsigned char GUI[] = {
#embed "stdlib/gui.mbt"
};

static const unsigned char WEB[] = {
#embed "stdlib/web.mbt"
};

static const unsigned char HTTP[] = {
#embed "stdlib/http.mbt"
};

static const unsigned char ROBOT[] = {
#embed "stdlib/robot.mbt"
};

#define TEXT(bytes) (const char *)(bytes), sizeof(bytes)

const LibraryFile library_files[] = {
    {"core", TEXT(CORE), .implicit = true},
    {"suite", TEXT(SUITE), .implicit = true},
    {"gui", TEXT(GUI)},
    {"web", TEXT(WEB)},
    {"http", TEXT(HTTP)},
    {"tv"},
    {"android"},
    {"imported", TEXT(IMPORTED)},
    {"robot", TEXT(ROBOT)},
    {},
};

static_assert(sizeof library_files / sizeof *library_files <= 16, "see MODULE_LIMIT");

Source *library_source(Arena *arena, const LibraryFile *file) {
  return source_new(arena, arena_printf(arena, "stdlib/%s.mbt", file->name), file->text,
                    file->length);
}
