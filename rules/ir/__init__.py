"""Rules for IR and lit tests."""
