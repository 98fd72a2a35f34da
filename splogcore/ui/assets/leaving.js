// While the page says that there is unsaved work, the browser asks before the tab is closed.

addEventListener("beforeunload", (event) => document.querySelector(".splog-unsaved") && event.preventDefault());
