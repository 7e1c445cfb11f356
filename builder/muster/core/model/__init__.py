"""What every game has: catalogs, lists, assessments and findings. Nothing here touches a user's file."""
