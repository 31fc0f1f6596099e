// The files of a report. Each is written in three parts, so that tests pass through one at a time.
#pragma once

#include "runtime/output/report/results.h"

typedef struct {
  const char *file;
  const char *mark; // in its first bytes: it tells mbt's file from another of that name
  // Returns the format's own state, which lives in the results' arena.
  void *(*begin)(GString *out, const Results *results);
  void (*test)(GString *out, void *state, const TestResult *test);
  void (*end)(GString *out, void *state);
} ReportFormat;

extern const ReportFormat RESULTS_FORMAT;
extern const ReportFormat JUNIT_FORMAT;
extern const ReportFormat PAGE_FORMAT;

// Writes all of them into the folder, each whole or not at all. The error names its file.
bool formats_write(const Results *results, const char *folder, GError **error);

// The path of a file that they would replace, and that mbt did not write; or null. Free it.
char *formats_clash(const char *folder);

// Removes them from the folder.
void formats_remove(const char *folder);
