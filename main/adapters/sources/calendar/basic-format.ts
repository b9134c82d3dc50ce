/** An instant as iCalendar writes it, such as 20270105T090000Z. */
export const basicFormat = (atMs: number): string => new Date(atMs).toISOString().replace(/[-:]|\.\d+/g, '');
