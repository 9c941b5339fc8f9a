#pragma once

namespace rootsig::cli {

/// Has the streams pass bytes unchanged, and a console show them as UTF-8.
void prepareStandardStreams();

} // namespace rootsig::cli
