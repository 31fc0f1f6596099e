#include "runtime/drivers/web/browser.h"

// clang-format off
static const char SCRIPT[] = {
#embed "page/activity.js" suffix(,)
#embed "page/tree.js" suffix(,)
#embed "page/text.js" suffix(,)
#embed "page/names.js" suffix(,)
#embed "page/widgets.js" suffix(,)
#embed "page/audits.js" suffix(,)
#embed "page/veil.js" suffix(,)
#embed "page/reads.js" suffix(,)
#embed "page/aim.js" suffix(,)
#embed "page/steps.js" suffix(,)
#embed "page/agent.js" suffix(,)
    0};
// clang-format on

char *browser_script(const char *extra) {
  return g_strconcat("if (!window.__mbt) (function () { 'use strict';\n", SCRIPT, extra, "})();\n",
                     nullptr);
}

DriverOutcome browser_behind_dialog(const Browser *browser, const DriverCall *call) {
  return driver_outcome(call, DRIVER_NOT_YET,
                        "the page is blocked by a dialog that says %s\n"
                        "answer it with `accept` or `dismiss`",
                        wire_quote(call->arena, browser->dialog));
}

DriverOutcome browser_hung(const DriverCall *call) {
  return driver_outcome(
      call, DRIVER_FAILED,
      "the page has hung\nit does not answer: a script may be in an endless loop");
}

DriverOutcome browser_history_ends(const DriverCall *call, bool back) {
  return driver_outcome(call, DRIVER_FAILED, "there is no page to go %s to",
                        back ? "back" : "forward");
}

DriverOutcome browser_cannot_open(const DriverCall *call, const char *url, const char *cause) {
  return driver_outcome(call, DRIVER_FAILED, "cannot open %s: %s", url, cause);
}

DriverOutcome browser_pause(const DriverCall *call, int64_t milliseconds) {
  WaitResult result = cancel_poll(call->cancel, nullptr, 0, deadline_after(milliseconds));
  return (DriverOutcome){result == WAIT_CANCELLED ? DRIVER_CANCELLED : DRIVER_DONE};
}

DriverCall browser_extend(const DriverCall *call, int64_t milliseconds) {
  Deadline least = deadline_after(milliseconds);
  return (DriverCall){call->arena, MAX(call->deadline, least), call->cancel};
}
