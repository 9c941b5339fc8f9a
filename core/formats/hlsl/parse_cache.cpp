#include "core/formats/hlsl/parse_cache.h"

namespace rootsig {

ParsedSignature ParseCache::parse(const SignatureText& source, Dialect dialect, Diagnostics& diagnostics) {
    constexpr size_t mostKeptBytes = size_t{256} << 10;
    std::tuple key{source.text, dialect.version, dialect.compiler};
    const bool wasClean = diagnostics.all().empty();
    std::unique_lock lock(mutex_);
    const auto known = parsed_.find(key);
    const ParsedSignature* shared = wasClean && known != parsed_.end() ? &known->second : nullptr;
    lock.unlock();
    if (shared)
        return *shared;
    ParsedSignature parsed = rootsig::parse(source, tokenize(source.text, source.host), dialect, diagnostics);
    lock.lock();
    if (diagnostics.all().empty() && keptBytes_ + source.text.size() <= mostKeptBytes) {
        keptBytes_ += source.text.size();
        parsed_.emplace(std::move(key), parsed);
    }
    return parsed;
}

void ParseCache::clear() {
    parsed_.clear();
    keptBytes_ = 0;
}

} // namespace rootsig
