export const figure = (number: number) => Math.round(number).toLocaleString("en");
export const signed = (number: number) => `${number < 0 ? "−" : "+"}${figure(Math.abs(number))}`;
