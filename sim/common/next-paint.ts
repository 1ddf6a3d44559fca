/** A function that asks for `draw` to be called before the browser next paints, once. */
export function beforeNextPaint(draw: () => void): () => void {
  let isAsked = false;
  return () => {
    if (isAsked) return;
    isAsked = true;
    requestAnimationFrame(() => {
      isAsked = false;
      draw();
    });
  };
}
