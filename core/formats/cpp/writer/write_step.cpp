#include "core/formats/cpp/reader/cpp_signature.h"

#include "core/base/text_edit.h"

namespace rootsig::cpp {

Result<FileEdits> CppSignature::write(const ReadSignature& signature, const Step& step) const {
    return FrontEnd::write(signature, step);
}

} // namespace rootsig::cpp
