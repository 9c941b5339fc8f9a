#pragma once

#include "widgets/common/background_job.h"
#include "widgets/common/controls.h"

class QPlainTextEdit;

namespace rootsig::ui {

struct BlobSurvey;

/// Every blob below a folder, grouped by identical signature.
class BlobFolderPage : public QWidget {
    Q_OBJECT

public:
    explicit BlobFolderPage(QString folder);

    const QString& folder() const { return folder_; }
    void scan();

signals:
    /// The indices are into the file's signatures and blobs.
    void openRequested(const QString& path, size_t signature, size_t blob);

private:
    void showGroups(std::shared_ptr<const BlobSurvey> survey);
    void fillGroup(QTreeWidgetItem* item);
    void showSignature(QTreeWidgetItem* item);
    void open(QTreeWidgetItem* item);

    QString folder_;
    BackgroundJob* job_ = new BackgroundJob;
    ListView* list_;
    QPlainTextEdit* text_;
    std::shared_ptr<const BlobSurvey> survey_;
};

} // namespace rootsig::ui
