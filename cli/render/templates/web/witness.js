// This browser as a witness to the ledger.
