// Rung 0: nobody decides anything. The model has its instructions and what it learnt in training.
import { converse, type Rung } from "../turn.ts";

export const prompt: Rung = (turn) => converse(turn);
