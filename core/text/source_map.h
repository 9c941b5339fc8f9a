#pragma once

#include "core/base/source_file.h"
#include "core/text/lexer.h"

#include <optional>
#include <span>

namespace rootsig {

/// A stretch of a signature string that came from one place.
struct Segment {
    Span text;
    Place place;
    /// Segments of one run stand in one stretch of source, such as one macro body, with nothing of another between.
    uint32_t run = 0;
    /// Made by # or ##, so no literal in the file holds these characters.
    bool synthetic = false;
    /// The name of the macro whose body holds it, in the text of `place.file`; empty outside macros.
    std::string_view macro = {};

    /// Each character of the string is one character of the file; not so for an escape sequence.
    bool isVerbatim() const { return !synthetic && text.size() == place.span.size(); }
};

/// Leads from positions in a signature string to the files that it was put together from.
class SourceMap {
public:
    SourceMap() = default;
    /// For a file that is the signature itself.
    explicit SourceMap(const SourcePtr& file);

    /// Segments come in string order and without gaps.
    void append(Segment segment) { segments_.push_back(std::move(segment)); }
    void reserve(size_t count) { segments_.reserve(count); }
    const std::vector<Segment>& segments() const { return segments_; }

    /// The segment with the character at `offset`; at the end of the string, the last one.
    const Segment& segmentAt(size_t offset) const;
    /// The segment with the character before `offset`; at the start of the string, the first one.
    const Segment& segmentBefore(size_t offset) const;
    /// The segments that hold characters of the span.
    std::span<const Segment> segmentsIn(Span span) const;

    /// An empty span is placed after the character before it. A span that leaves its run is cut short.
    Place placeOf(Span span) const;
    /// The string position of a cursor in a file, if it is inside one of the literals.
    std::optional<size_t> offsetAt(const SourceFile& file, size_t offset) const;

    /// The file position of a string position that the segment touches.
    static size_t fileOffset(const Segment& segment, size_t offset);

private:
    std::vector<Segment> segments_;
};

/// A signature string, and the way back to the files.
struct SignatureText {
    std::string text;
    SourceMap map;
    Host host = Host::Bare;
};

SignatureText bareText(const SourcePtr& file);

} // namespace rootsig
