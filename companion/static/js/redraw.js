// The htmx swap called "changes". It replaces only what differs, so that after a tap the phone
// lays out one meld and not the whole side. Idiomorph would take a first visit past its 45 kB.

htmx.defineExtension("changes", {
  handleSwap(style, target, fresh) {
    if (style !== "changes") return false;
    update(target, fresh);
    return [...target.querySelectorAll("[hx-get], [hx-post]")]; // for htmx to set up
  },
});

function update(shown, fresh) {
  const olds = [...shown.childNodes];
  const wanted = [...fresh.childNodes];
  for (const surplus of olds.slice(wanted.length)) surplus.remove();
  for (const [place, node] of wanted.entries()) {
    const old = olds[place];
    if (old?.isEqualNode(node)) continue;
    if (!old) shown.append(node);
    else if (old.cloneNode().isEqualNode(node.cloneNode())) update(old, node); // only its inside
    else old.replaceWith(node);
  }
}
