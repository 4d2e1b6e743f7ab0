// Not a module, so that it runs in a browser that cannot read the others.

if (!("hasOwn" in Object && "HTMLDialogElement" in window)) {
  for (const notice of document.querySelectorAll("#too-old, #loading")) {
    notice.toggleAttribute("hidden", notice.id === "loading");
  }
}
