// A part of a view that the browser's Back button closes: it gets a history entry of its own, at the same address.

const isOnStop = () => history.state?.isBackStop === true;

/**
 * `enter` when the part opens, `leave` to close it as Back would, and `forget` when its view goes away.
 * @param {() => void} close
 */
export function backStop(close) {
  let address = location.href;
  let isLeaving = false;

  // After a reload or a visit to another view, the part is closed but its entry remains, and Back would seem dead.
  if (isOnStop()) history.back();

  function onpopstate() {
    if (isOnStop() || location.href !== address) return;
    forget();
    close();
  }

  function forget() {
    isLeaving = false;
    removeEventListener("popstate", onpopstate);
  }

  return {
    enter() {
      address = location.href;
      if (!isOnStop()) history.pushState({ isBackStop: true }, "");
      addEventListener("popstate", onpopstate);
    },
    leave() {
      if (isLeaving) return; // a double tap must not go back twice
      isLeaving = true;
      if (isOnStop()) history.back();
      else onpopstate();
    },
    forget,
  };
}
