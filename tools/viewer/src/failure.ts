/** Replaces the page with a message. It needs nothing else of the page, which may not be there. */
export function showFailure(cause: string): void {
  const [box, heading, text] = ["div", "h1", "p"].map((tag) => document.createElement(tag));
  heading.textContent = "This replay cannot be shown";
  text.textContent = cause;
  box.role = "alert";
  box.className = "panel";
  box.append(heading, text);
  document.body.className = "failed";
  document.body.replaceChildren(box);
}
