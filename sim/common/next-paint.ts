/** Wraps `draw` so that any number of calls run it once, before the browser next paints. */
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
