// A scripted reader for the practice folder of lesson 7.
const ANSWERS = [
  ["Arcobaleno", "Preventivi", "Preventivo Tinteggiature Arcobaleno"],
  ["Ferrovie del Levante", "Viaggi", "Biglietto Bologna Bari 4 maggio 2026"],
  ["Aurora 200", "Manuali", "Istruzioni macchina da caffè Aurora"],
  ["Credito delle Valli", "Banca", "Addebito Credito delle Valli Brilla"],
];

export const server = {
  reply({ messages }) {
    const [, categoria = "non_so", nome = ""] =
      ANSWERS.find(([words]) => messages.at(-1).content.includes(words)) ?? [];
    return { content: JSON.stringify({ categoria, nome }) };
  },
};
