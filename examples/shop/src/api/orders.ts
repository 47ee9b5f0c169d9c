export const listOrders = (orders: string[]): string[] => orders.slice(0, 100);
