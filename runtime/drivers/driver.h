// What mbt needs of anything that drives an app. A driver tries once and says how it went, so
// that waiting and retrying are written once, in run/. A Driver belongs to one thread.
#pragma once

#include "runtime/vm/value.h"

typedef struct Cancel Cancel;

// What every call takes. All calls block, and handle the app's events while they do.
typedef struct {
  Arena *arena; // holds all that the call gives back
  // When to stop waiting for the app, by g_get_monotonic_time. Even after it a call makes one whole
  // attempt. An app that does not answer at all, for some seconds more, has hung: DRIVER_FAILED.
  int64_t deadline;
  const Cancel *cancel;
  Arena *lasting; // or null: where the caller keeps what it reads, for a value too large to copy
} DriverCall;

typedef enum : uint8_t {
  DRIVER_DONE,
  DRIVER_NOT_YET, // nothing was done, and trying again may succeed: no match, several, covered
  DRIVER_FAILED,  // the test fails: a selector is broken, the page crashed or hung; reset recovers
  DRIVER_LOST,    // the environment failed: no browser, or it died; reset starts another
  DRIVER_CANCELLED,
} DriverStatus;

typedef struct {
  DriverStatus status;
  // Unless it is done or cancelled: a clause for the user that names the widget, such as
  // `button("Save") is covered by <div class="veil">`. Further lines, if any, give details.
  const char *reason;
} DriverOutcome;

// A query that is `from driver`, with all of its arguments.
typedef struct {
  const Routine *routine;
  const Value *arguments;
  // `settle` fills these: the value, or why there is none (DRIVER_NOT_YET or DRIVER_FAILED).
  DriverOutcome outcome;
  Value value;
  bool lasts; // the value is in the call's `lasting` arena already
} DriverRead;

// Something that went wrong in the app by itself.
typedef struct {
  const char *message; // one line, which `ignore:` is matched against
  const char *detail;  // a stack trace, or null
} DriverError;

// A line of the app's console, or a request that it made. Reports show these beside their step.
typedef struct {
  enum : uint8_t { TRACE_CONSOLE, TRACE_REQUEST } kind;
  const char *label;   // the level, such as "log" or "error"; or the method
  const char *text;    // the message; or the URL
  int status;          // of a request: 0 if there was no reply
  double milliseconds; // of a request: until its reply began, or it failed
} DriverTrace;

typedef struct {
  Value settings;       // the app's record; it must outlast the driver
  const char *base_url; // the app's first page, where the driver has one
  bool headed;
  struct Mask *secrets; // what screenshots must not show; or null
  const char *folder;   // of the script that declares the app; it must outlast the driver
} DriverOptions;

// One line of `mbt doctor`.
typedef struct {
  const char *name;   // "Chromium"
  const char *found;  // its version and place, or null
  const char *remedy; // how to get it
  bool optional;
} DriverNeed;

typedef struct DriverKind DriverKind;

// Each driver's own structure starts with this.
typedef struct {
  const DriverKind *kind;
} Driver;

struct DriverKind {
  const char *name; // as in `app web { … }`

  // Sets `*driver` only if it is done. The app is not opened, and need not be up, until `reset`.
  DriverOutcome (*start)(const DriverOptions *options, const DriverCall *call, Driver **driver);

  // Forgets the client's state and the errors so far, and opens the app's first page.
  DriverOutcome (*reset)(Driver *driver, const DriverCall *call);

  // Lets the app settle from the step before; then locates the widgets of a keyword that is
  // `from driver`, and takes it. After DRIVER_NOT_YET it is safe to call again.
  DriverOutcome (*act)(Driver *driver, const DriverCall *call, const Routine *step,
                       const Value *arguments);

  // What the last `act` gave, if its keyword has a result. Null in a driver that has no such one.
  Value (*result)(Driver *driver, Arena *arena);

  // Waits until the app is quiet or the deadline comes, and makes all the reads, if any, at one
  // moment, in one round trip. It is done even where a read is not: see each one's outcome.
  DriverOutcome (*settle)(Driver *driver, const DriverCall *call, DriverRead *reads, size_t count);

  // What is there in place of a widget that is not shown, as lines that each start with a newline;
  // or "". Null in a driver without widgets.
  const char *(*instead_of)(Driver *driver, const DriverCall *call, Value widget);

  // The pause before another try. It ends as soon as the app may have changed since the last `act`
  // or `settle`; and, as not all changes can be seen, within a tenth of a second in any case.
  DriverOutcome (*await_change)(Driver *driver, const DriverCall *call);

  // A PNG of the screen; or, unless it must be `exact`, perhaps a smaller JPEG. The caller frees
  // it.
  DriverOutcome (*screenshot)(Driver *driver, const DriverCall *call, bool exact, GBytes **image);

  // The errors that other calls have come across since this was last called. It never blocks.
  DriverError *(*errors)(Driver *driver, Arena *arena, size_t *count);

  // As `errors`, but only the latest thousand are kept. Null in a driver that has none.
  DriverTrace *(*traces)(Driver *driver, Arena *arena, size_t *count);

  // Ends all that the driver started, and frees it.
  void (*stop)(Driver *driver);

  // What the driver needs on this machine, and whether it is there.
  DriverNeed *(*needs)(Arena *arena, size_t *count);
};

// All drivers, ended by null.
extern const DriverKind *const driver_kinds[];

// The driver of that name, or null.
const DriverKind *driver_kind(const char *name);

[[gnu::format(printf, 3, 4)]] DriverOutcome
driver_outcome(const DriverCall *call, DriverStatus status, const char *format, ...);
