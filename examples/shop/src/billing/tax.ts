export const vat = (cents: number): number => Math.round(cents * 0.21);
