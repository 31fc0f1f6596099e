// The results journal: all that a run finds out, as JSON objects, one on each line of a file. Each
// is written as soon as it is known, so a run that is cut short loses nothing that had finished.
// The terminal's output and every report are rendered from these records, which hold no secret.
//
// A reader skips the records and the fields that it does not know. `?` marks a field that may be
// absent. Times are milliseconds, as reals. The field `record` names the kind:
//
// run       First. version, script (its path), started (ISO 8601), seed, shard? {index, count}
//           (from 1), models: each as model_to_json gives it.
// suite     A suite is about to run. name, model, app?, and either tests, steps, cost, lower_bound
//           and proved (of the whole plan) and written (how many of the script's own tests it
//           relies on); or walk: {events} or {ms}.
// test      A test has ended. name, suite?, model?, app?, tags, file, line, ms, steps: [STEP],
//           log: [string], and status:
//             passed
//             failed        with failure: FAILURE, and cause: a number that the failures with one
//                           cause share, from 1 in each journal. Its last step is the one that
//                           failed, unless failure.step is absent.
//             inconclusive  the app chose an outcome outside the model; with failure
//             lost          the environment failed under it; with failure
//             interrupted
// cause     What replaying the first failure of a cause showed. cause, test (its name), replays,
//           flaky (it did not recur), and if it did recur: failure: FAILURE and steps: [STEP], of
//           the last replay, which has the evidence; shrunk (whether those steps are a sequence of
//           events that was searched for the shortest), script? (they as a `test` to paste),
//           same_as? (another cause, whose shrunk test fails in the same way), start? (a STEP with
//           only the evidence, from before the first step).
// coverage  A suite has ended. suite, model, app?, criteria: [{name, covered, total, infeasible,
//           met: the numbers of the covered goals, by which reports unite shards}],
//           unmet: [{criterion, goal, status, explanation}] with the status failed, blocked,
//           not observed or infeasible, and transitions: for each of the model's, one of passed,
//           failed, blocked, not observed, infeasible or untried; failed: [{event, states}].
// error     The run cannot go on. failure: FAILURE
// end       Last, unless mbt was killed. ms, status: passed, failed, error or interrupted.
//
// `app` is there only if `--app` named several.
//
// STEP      text (as a script writes it), ms. An event also has event, args, from, to and
//           transition (an index into its model's); a keyword test's step has file and line.
//           In a `cause`: variables? {name: spelling}, screenshot? (PNG or JPEG, in base64),
//           console? [{level, text}], requests? [{method, url, status?, ms?}].
// FAILURE   message (one line), details: [string] (such as `css("li").count is 2`), hint?,
//           step? (an index into the steps), places: [{file, line, column, length, source}]: where
//           it happened and then the calls that led there. `source` is the text of the line, and
//           `column` and `length` count its characters.
#pragma once

#include "base/json.h"
#include "base/mask.h"

constexpr int JOURNAL_VERSION = 1;

// Its name in the folder of `--report`.
#define JOURNAL_NAME "journal.jsonl"

// Is given each record in turn, and may keep it with json_object_get.
typedef void JournalReader(void *self, json_object *record);

// A journal that is being written. Its caller keeps threads apart.
typedef struct Journal Journal;

// Replaces the file, and makes its folder. With no `path`, records only go to `reader`.
Journal *journal_create(const char *path, Mask *mask, JournalReader *reader, void *self,
                        GError **error);
void journal_free(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)

// Masks the record, writes it, shows it to the reader and frees it. False if it cannot be written.
bool journal_append(Journal *journal, json_object *record, GError **error);

// Reads a journal of this or an earlier version, a record at a time. A last line that was cut off
// is left out. The error does not repeat the path.
bool journal_read(const char *path, JournalReader *reader, void *self, GError **error);

// Whether the record is of that kind.
bool record_is(const json_object *record, const char *kind);
