// Amounts arrive as numbers or as decimal strings. Intl formats a string without rounding it.

const options = { maximumFractionDigits: 20 };
const plain = new Intl.NumberFormat("en", options);
const signed = new Intl.NumberFormat("en", { ...options, signDisplay: "exceptZero" });

/** `1,250` or `37.5`. */
export const amountText = (amount) => plain.format(amount);

/** `+1,250` or `−25`. */
export const netText = (amount) => signed.format(amount).replace("-", "−");
