import { UTCDate } from "@date-fns/utc";
import { addMonths } from "date-fns/addMonths";
import { lightFormat } from "date-fns/lightFormat";
import { z } from "zod";

/** A calendar day as AAAA-MM-GG. It has no time and no zone, and days compare as strings do. */
export type Day = string;

/** The day with these numbers, or null if the calendar has none. */
export function dayOf(year: number, month: number, day: number): Day | null {
  const date = new UTCDate(year, month - 1, day);
  return year >= 1900 && year < 2200 && date.getMonth() === month - 1 && date.getDate() === day ? toDay(date) : null;
}

export const calendarDay = z
  .string()
  .regex(/^[0-9]{4}-[0-9]{2}-[0-9]{2}$/, "scrivi la data come AAAA-MM-GG")
  .refine((text) => dayOf(...numbersOf(text)) !== null, "questa data non esiste");

export function numbersOf(day: Day): [year: number, month: number, day: number] {
  return day.split("-").map(Number) as [number, number, number];
}

/** The day of a moment, where the user is. */
export function toDay(date: Date): Day {
  return lightFormat(date, "yyyy-MM-dd");
}

/** Today where the user is. */
export function today(): Day {
  return toDay(new Date());
}

/** A date with no time is read as UTC, where every day is this long. */
const DAY_MS = 86_400_000;

export function plusDays(day: Day, days: number): Day {
  const date = new Date(Date.parse(day) + days * DAY_MS);
  return `${String(date.getUTCFullYear()).padStart(4, "0")}${date.toISOString().slice(-20, -14)}`;
}

export function daysBefore(day: Day, days: number): Day {
  return plusDays(day, -days);
}

/** Keeps the day's number; a month that lacks it gives its last day. */
export function plusMonths(day: Day, months: number): Day {
  return toDay(addMonths(new UTCDate(day), months));
}

export function daysBetween(from: Day, to: Day): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

/** 0 is Sunday. */
export function weekday(day: Day): number {
  return new Date(day).getUTCDay();
}

export function earlier(a: Day, b: Day): Day {
  return a < b ? a : b;
}
