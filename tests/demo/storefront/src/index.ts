export { type Cart, total } from "./checkout/cart";
