"""Translation engines, all behind the protocol in `protocol`."""
