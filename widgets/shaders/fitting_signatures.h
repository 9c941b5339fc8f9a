#pragma once

#include "core/analysis/signatures_at_hand.h"
#include "widgets/common/background_job.h"
#include "widgets/common/controls.h"
#include "widgets/document/workspace.h"

namespace rootsig::ui {

/// For a shader with no signature: those that fit it, of the open tabs, its own file and the files beside that.
class FittingSignatures : public QWidget {
    Q_OBJECT

public:
    /// `path` is the shader's file, or its name in that.
    FittingSignatures(Workspace& workspace, const Document& own, const QString& path);

    void setShader(ShaderPtr shader);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void list();
    void open(const QTreeWidgetItem* row);

    Workspace& workspace_;
    const Document& own_;
    std::string file_;
    ShaderPtr shader_;
    bool hasSearched_ = false;
    std::optional<SignaturesAtHand> onDisk_;
    ListView* list_;
    BackgroundJob* job_ = new BackgroundJob;
};

} // namespace rootsig::ui
