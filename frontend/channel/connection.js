/** Whether Streamlit's socket is up. Its page says so only in an attribute. */

const ATTRIBUTE = "data-test-connection-state";
const app = document.querySelector(`[${ATTRIBUTE}]`);

export const isConnected = () => !app || app.getAttribute(ATTRIBUTE) === "CONNECTED";

/** @param {() => void} handle */
export function onConnectionChange(handle) {
  const observer = new MutationObserver(handle);
  if (app) observer.observe(app, { attributeFilter: [ATTRIBUTE] });
}
