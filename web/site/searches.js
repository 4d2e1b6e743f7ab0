// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p goren-study --lib types`.

export const SEARCHES = ["solve","moves","defend","review","attempt","solution","audit","choose","weigh","verify"];
