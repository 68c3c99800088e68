constexpr int offset = 5;
