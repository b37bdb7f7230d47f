extends: [recommended-strict]
rules:
  info-license: "off" # The project has chosen no licence.
  no-invalid-media-type-examples:
    severity: error
    allowAdditionalProperties: true # Else it misjudges the members of a oneOf.
