// A weak model may read the mail when asked about the calendar, and then say that all is well.

const topics = [
  { tool: /^mail_/, words: /\b(?:e-?|g)?mails?\b|inbox|newsletter|\S@\S|correo|bandeja|메일/i },
  { tool: /^calendar_/, words: /calendar|agenda|\b(?:meetings|appointments|reuniones|citas)\b|캘린더|달력|일정/i },
  { tool: /^system_status$/, words: /\b(?:disks?|discos?|storage|memory|memoria|ram|cpu|load|battery|batería)\b|디스크|메모리|배터리/i },
];
const addressOrFile = /https?:\/\/|\w\.(?:txt|md|log|csv|json|ya?ml)\b/i;
// "In Slack" names a place to look; "from Slack" may name a sender of mail.
const otherService =
  /\b(?:in|on|en|my|mi) (?:slack|teams|discord|whatsapp|telegram|github|gitlab|jira|notion)\b|(?:슬랙|디스코드|카톡|카카오톡)에/i;

/** True only when it is plain: the text says what to read, and every tool that was used reads something else. */
export function readsMissTheTopic(checkText: string, toolNames: string[]): boolean {
  const { named = [], unnamed = [] } = Object.groupBy(topics, ({ words }) => (words.test(checkText) ? 'named' : 'unnamed'));
  if (named.length === 0 && !addressOrFile.test(checkText) && !otherService.test(checkText)) return false;
  return toolNames.every((name) => unnamed.some(({ tool }) => tool.test(name)));
}
