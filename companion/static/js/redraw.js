// The htmx swap called "changes". It replaces only what differs, so that after a tap the phone
// lays out one meld and not the whole side. Idiomorph would take a first visit past its 45 kB.

htmx.defineExtension("changes", {
  handleSwap: (style, target, fresh) => style === "changes" && update(target, fresh),
});

/** Returns the nodes that were put in, for htmx to set up. */
function update(shown, fresh) {
  const olds = [...shown.childNodes];
  const wanted = [...fresh.childNodes];
  for (const surplus of olds.slice(wanted.length)) surplus.remove();
  return wanted.flatMap((node, place) => {
    const old = olds[place];
    if (old?.isEqualNode(node)) return [];
    if (old?.cloneNode().isEqualNode(node.cloneNode())) return update(old, node); // only inside
    if (old) old.replaceWith(node);
    else shown.append(node);
    return node;
  });
}
