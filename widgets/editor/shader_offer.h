#pragma once

#include "widgets/document/document.h"
#include "widgets/editor/notice_bar.h"

#include <QCoreApplication>

namespace rootsig::ui {

/// Offers to attach the shader files that C++ names, until they are attached or the offer is closed.
class ShaderOffer : public NoticeBar {
    Q_DECLARE_TR_FUNCTIONS(ShaderOffer)

public:
    using Attach = std::function<void(const QStringList& paths)>;

    ShaderOffer(Document& document, Attach attach);

private:
    QStringList unattached();
    void refresh();
    void choose(const QStringList& paths);

    Document& document_;
    Attach attach_;
    /// The file and the names that `found_` is for.
    std::pair<QString, std::vector<std::string>> sought_;
    QStringList found_;
    QString message_;
    bool isClosed_ = false;
};

} // namespace rootsig::ui
