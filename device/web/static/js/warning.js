// The page before the certificate's warning: shows this browser's steps, and passes the code on.

const onward = document.querySelector("#onward");
const passCode = () => (onward.hash = location.hash);
passCode();
onward.hidden = false;
addEventListener("hashchange", passCode);

const agent = navigator.userAgent;
const safari = /Version\/.*Safari/.test(agent) && !/Android/.test(agent);
document.querySelector(`[data-browser=${safari ? "other" : "safari"}]`).hidden = true;
