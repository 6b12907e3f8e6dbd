// Tells a browser that cannot run the page so. Such a browser cannot read the modules either, so this is a plain
// script in old syntax.

/* eslint-disable no-var */
(function () {
  // Each came with Safari 16.4, Chrome 112 or Firefox 115 at the latest. Pyodide needs as much.
  function isRecent() {
    try {
      new RegExp("(?<=a)b");
      new CompressionStream("deflate");
      return "toSorted" in Array.prototype && CSS.supports("color", "color-mix(in srgb, red, blue)");
      // eslint-disable-next-line no-unused-vars
    } catch (error) {
      return false;
    }
  }

  /**
   * @param {string} tag
   * @param {string} text
   */
  function element(tag, text) {
    var made = document.createElement(tag);
    made.textContent = text;
    return made;
  }

  /**
   * @param {string} title
   * @param {string} advice
   * @param {boolean} isFatal
   */
  function tell(title, advice, isFatal) {
    var main = document.getElementsByTagName("main")[0];
    var notice = element("div", "");
    notice.className = isFatal ? "card notice" : "banner";
    notice.setAttribute("role", "alert");
    notice.appendChild(element(isFatal ? "h1" : "strong", title));
    notice.appendChild(element(isFatal ? "p" : "span", advice));
    document.body.insertBefore(notice, main);
    if (!isFatal) return;
    notice.style.width = "90%";
    main.style.display = "none";
    /** @type {HTMLElement} */ (document.getElementById("engine-status")).style.display = "none";
  }

  if (!isRecent()) {
    tell(
      "このブラウザーは古いため、ページを動かせません",
      "Safari 16.4（iOS 16.4）、Chrome 112、Edge 112、Firefox 115 以降で開いてください。保存した解答や記録は消えていません。",
      true
    );
  } else if (typeof WebAssembly !== "object") {
    tell(
      "このブラウザーでは WebAssembly が無効です。",
      "プログラムを実行できないときは、ロックダウンモードなどの設定で、このサイトを対象から外してください。",
      false
    );
  }
})();
