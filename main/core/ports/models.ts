import type { ProviderPreset } from '../../contract/settings.ts';

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface RequestedCall {
  id: string;
  name: string;
  argumentsJson: string;
}

export interface AssistantMessage {
  role: 'assistant';
  text: string;
  calls: RequestedCall[];
  /** The provider's own form of the message, sent back verbatim within a tool loop. */
  verbatim?: unknown;
}

export type ModelMessage = { role: 'system' | 'user'; text: string } | AssistantMessage | { role: 'tool'; callId: string; text: string };

export interface ModelRequest {
  /** `provider/model`. */
  model: string;
  messages: ModelMessage[];
  tools: ToolDefinition[];
  maxOutputTokens: number;
  signal: AbortSignal;
  /** When given, the reply is streamed. */
  onText?: (delta: string) => void;
}

export interface TokenCount {
  /** Cached ones included. */
  inputTokens: number;
  outputTokens: number;
  cachedInputTokens?: number;
  cacheWriteTokens?: number;
}

export interface ModelReply {
  message: AssistantMessage;
  /** The reply hit the output limit or a content filter. */
  cutOff: boolean;
  usage: TokenCount | null;
}

export interface Models {
  presets: ProviderPreset[];
  /** Throws a `Failure` unless the name is `provider/model` with a provider that is a preset or in the settings. */
  assertKnownProvider(model: string): void;
  /** One attempt, with no retry. Throws a `Failure`. */
  complete(request: ModelRequest): Promise<ModelReply>;
  /** Null when the price is unknown. */
  costUsd(model: string, tokens: TokenCount): Promise<number | null>;
  /** Looks for model servers on this computer. */
  discover(signal: AbortSignal): Promise<{ provider: string; baseUrl: string; models: string[] }[]>;
}
