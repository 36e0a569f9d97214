/** How well a node matches: 0 is best, and -1 is not at all. */
function rankOf(node, text) {
  const [name, ...others] =
      [node.name, node.subtree ?? '', node.type].map(each => each.toLowerCase());
  return [
    name === text,
    others.includes(text) || node.path.toLowerCase() === text,
    name.startsWith(text),
    [name, ...others].some(each => each.includes(text)),
  ].indexOf(true);
}

/**
 * The nodes with a text in their name, their subtree's ID or their type, the best matches first.
 */
export function search(nodes, text) {
  return nodes.map(node => ({node, rank: rankOf(node, text.toLowerCase())}))
      .filter(({rank}) => rank >= 0)
      .sort((a, b) => a.rank - b.rank)
      .map(({node}) => node);
}
