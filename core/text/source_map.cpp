#include "core/text/source_map.h"

#include <algorithm>

namespace rootsig {

SourceMap::SourceMap(const SourcePtr& file) {
    const Span whole{0, file->content().size()};
    append({whole, {file, whole}});
}

const Segment& SourceMap::segmentAt(size_t offset) const {
    const auto found =
        std::ranges::upper_bound(segments_, offset, {}, [](const Segment& segment) { return segment.text.end; });
    return found == segments_.end() ? segments_.back() : *found;
}

const Segment& SourceMap::segmentBefore(size_t offset) const {
    return offset == 0 ? segments_.front() : segmentAt(offset - 1);
}

std::span<const Segment> SourceMap::segmentsIn(Span span) const {
    if (span.empty())
        return {};
    return {&segmentAt(span.begin), &segmentBefore(span.end) + 1};
}

size_t SourceMap::fileOffset(const Segment& segment, size_t offset) {
    if (offset >= segment.text.end)
        return segment.place.span.end;
    return segment.place.span.begin + (segment.isVerbatim() ? offset - segment.text.begin : 0);
}

Place SourceMap::placeOf(Span span) const {
    const Segment& last = segmentBefore(span.end);
    const size_t end = last.isVerbatim() ? fileOffset(last, span.end) : last.place.span.end;
    if (span.empty())
        return {last.place.file, Span::at(end)};
    const Segment& first = segmentAt(span.begin);
    const size_t begin = fileOffset(first, span.begin);
    const bool together = first.run == last.run && first.place.file == last.place.file && begin <= end;
    return {first.place.file, {begin, together ? end : first.place.span.end}};
}

std::optional<size_t> SourceMap::offsetAt(const SourceFile& file, size_t offset) const {
    for (const Segment& segment : segments_) {
        if (segment.place.file.get() != &file || !segment.place.span.touches(offset))
            continue;
        return segment.text.begin + (segment.isVerbatim() ? offset - segment.place.span.begin : 0);
    }
    return std::nullopt;
}

SignatureText bareText(const SourcePtr& file) {
    return {std::string(file->content()), SourceMap(file), Host::Bare};
}

} // namespace rootsig
