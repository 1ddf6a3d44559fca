/** Gives a function that finds a key's value or makes it, and forgets all but the latest few used. */
exports.keepLatest = (most) => {
  const kept = new Map();
  return (key, make) => {
    const value = kept.get(key) ?? make();
    kept.delete(key);
    kept.set(key, value);
    if (kept.size > most) kept.delete(kept.keys().next().value);
    return value;
  };
};
