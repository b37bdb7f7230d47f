extends: [recommended-strict]
rules:
  info-license: "off" # The project has chosen no licence.
