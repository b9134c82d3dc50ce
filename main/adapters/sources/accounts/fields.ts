// Form fields that calendars and mail accounts share.
import type { Phrase } from '../../../contract/language.ts';
import type { FormField } from '../../../contract/settings.ts';

export const userField: FormField = { key: 'user', type: 'text', label: { en: 'User name', es: 'Nombre de usuario', ko: '사용자 이름' } };

export const addressAsUserField: FormField = {
  key: 'user',
  type: 'text',
  label: { en: 'Email address', es: 'Dirección de correo', ko: '이메일 주소' },
  placeholder: 'you@example.com',
};

export const passwordField: FormField = { key: 'password', type: 'secret', label: { en: 'Password', es: 'Contraseña', ko: '비밀번호' } };

export const appPasswordField: FormField = {
  ...passwordField,
  label: { en: 'App password', es: 'Contraseña de aplicación', ko: '앱 비밀번호' },
};

export const icloudHelp: Phrase = {
  en: 'Create an app-specific password at account.apple.com, under Sign-In and Security. Your usual password will not work.',
  es: 'Crea una contraseña de app en account.apple.com, en Inicio de sesión y seguridad. Tu contraseña habitual no sirve.',
  ko: 'account.apple.com의 로그인 및 보안에서 앱 암호를 만드세요. 평소 쓰는 암호로는 연결되지 않습니다.',
};

export const fastmailHelp: Phrase = {
  en: 'Create an app password in Fastmail, under Settings, Privacy & Security. Your usual password will not work.',
  es: 'Crea una contraseña de aplicación en Fastmail, en Ajustes, Privacidad y seguridad. Tu contraseña habitual no sirve.',
  ko: 'Fastmail 설정의 Privacy & Security에서 앱 비밀번호를 만드세요. 평소 쓰는 비밀번호로는 연결되지 않습니다.',
};
