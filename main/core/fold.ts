/** Lower case, with no accents on Latin letters, no full-width forms and single spaces. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();
}

/** Lower case with no accents or full-width forms, one character for each, so that positions still fit the original. */
export function foldInPlace(text: string): string {
  return text.replace(/[A-Z\t\r\n\u00a0-\u024f\u2000-\u202f\u3000\uff01-\uff5e]/g, (character) => {
    if (/\s/.test(character)) return ' ';
    if (/[‐-―]/.test(character)) return '-';
    return character === '’' ? "'" : (character.normalize('NFKD').toLowerCase()[0] ?? character);
  });
}
