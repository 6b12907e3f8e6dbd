// A part of a view that the browser's Back button closes: it gets a history entry of its own, at the same address.

const isOnStop = () => history.state?.isBackStop === true;

/**
 * `enter` when the part opens, `leave` to close it as Back would, and `forget` when its view goes away. `vacate` is for
 * a part that closed while the user was typing: going back then would scroll, so the next Back passes over the entry.
 * @param {() => void} close
 */
export function backStop(close) {
  let address = location.href;
  let isLeaving = false;
  let isVacant = false;

  // After a reload or a visit to another view, the part is closed but its entry remains, and Back would seem dead.
  if (isOnStop()) history.back();

  function onpopstate() {
    if (isOnStop() || location.href !== address) return;
    forget();
    if (isVacant) history.back();
    else close();
  }

  function forget() {
    isLeaving = false;
    removeEventListener("popstate", onpopstate);
  }

  return {
    enter() {
      address = location.href;
      isVacant = false;
      if (!isOnStop()) history.pushState({ isBackStop: true }, "");
      addEventListener("popstate", onpopstate);
    },
    leave() {
      if (isLeaving) return; // a double tap must not go back twice
      isLeaving = true;
      if (isOnStop()) history.back();
      else onpopstate();
    },
    vacate() {
      isVacant = true;
    },
    forget,
  };
}
