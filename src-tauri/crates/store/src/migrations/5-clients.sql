-- Each device has its own selected tabs. The selections so far are those of the desktop app.

CREATE TABLE tab_selections (
    device    TEXT NOT NULL,
    address   TEXT NOT NULL REFERENCES open_tabs ON UPDATE CASCADE ON DELETE CASCADE,
    selection INTEGER NOT NULL,        -- rises with each selection on the device; the highest is in front
    PRIMARY KEY (address, device)
) STRICT;

INSERT INTO tab_selections SELECT 'desktop', address, selection FROM open_tabs WHERE selection > 0;

ALTER TABLE open_tabs DROP COLUMN selection;

