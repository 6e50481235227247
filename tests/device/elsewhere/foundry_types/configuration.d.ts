// The module's own settings and flag, declared as Foundry's types ask.

interface SettingConfig {
  "skulltray.follow": string;
  "skulltray.table": string;
}

interface FlagConfig {
  ChatMessage: { skulltray: { throw?: string } };
}
