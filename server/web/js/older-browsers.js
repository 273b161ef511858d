// Adds the functions that Safari 15 and the browsers of its time lack.

if (!Array.prototype.at) {
  /** @this {unknown[]} @param {number} index */
  function at(index) {
    return this[index < 0 ? this.length + index : index];
  }
  Object.defineProperty(Array.prototype, "at", { value: at });
}

Object.hasOwn ??= (object, key) => Object.keys(object).includes(String(key));
