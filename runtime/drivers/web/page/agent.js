// What the driver calls. The files of this folder are joined into one function, which ends here.
/* global NativePromise, READS, STEPS, Stop, awaitQuiet, beginStep, exportMarks, guardClick, held,
   importMarks, watchActivity, watchChanges, watchClicks, watchResponses, watchShadowRoots */

let latestRequest = 0;

/**
 * @param {Task} task
 * @returns {Promise<Result>}
 */
function perform({ name, args }) {
  // A read is made at once, so that all the reads of a request see the same page.
  return new NativePromise((resolve) => resolve((READS[name] || STEPS[name])(...args))).then(
    (value) => ({ value: value === undefined ? null : value }),
    (error) => (error instanceof Stop ? error.result : { fail: `could not be read: ${error}` })
  );
}

/**
 * @param {AgentRequest} request
 * @returns {Promise<AgentReply | null>}
 */
function answer({ tasks, patience, step, marks }) {
  const number = ++latestRequest;
  return new NativePromise((resolve) => {
    const proceed = () => {
      // A dialog came between, and the driver has gone on to something else.
      if (number !== latestRequest) return resolve(null);
      if (step) beginStep();
      NativePromise.all(tasks.map(perform)).then((results) => {
        watchChanges();
        resolve({ results, marks: exportMarks() });
      });
    };
    if (patience === undefined) return proceed();
    guardClick(null);
    importMarks(marks || []);
    awaitQuiet(patience, proceed);
  });
}

Object.defineProperty(window, "__mbt", { value: { answer, held } });
watchActivity();
watchShadowRoots();
watchClicks();
watchResponses();
