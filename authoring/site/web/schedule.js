// When each kind of review question comes back.
import { entry, record } from "./progress.js";

// After a miss, after one right answer, and after more.
const DAYS = [1, 7, 30];

// From the start of that day, so that last night's lesson is due this morning.
function daysAfter(time, days) {
  const date = new Date(time);
  date.setHours(0, 0, 0, 0);
  return date.setDate(date.getDate() + days);
}

// Every kind from the lessons begun: missed ones first, and then by date.
export function scheduled(course) {
  const kinds = course.flatMap((lesson) => {
    const begun = entry("lessons", lesson.page);
    return (begun ? lesson.kinds : []).map((kind) => {
      const last = entry("review", kind);
      const days = DAYS[Math.min(last?.streak ?? 0, DAYS.length - 1)];
      return { kind, lesson, missed: last?.streak === 0, on: daysAfter((last ?? begun).at, days) };
    });
  });
  return kinds.sort((a, b) => b.missed - a.missed || a.on - b.on);
}

export const due = (course) => scheduled(course).filter(({ on }) => on <= Date.now());

export function noteAnswer(kind, isRight) {
  record("review", kind, { streak: isRight ? (entry("review", kind)?.streak ?? 0) + 1 : 0 });
}
