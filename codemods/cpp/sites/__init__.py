"""The matchers, and the questions that a rule can ask about a matched site."""
