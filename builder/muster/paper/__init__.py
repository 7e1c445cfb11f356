"""The page kit: the only room that imports ReportLab. Pages are plain data until they are rendered."""
